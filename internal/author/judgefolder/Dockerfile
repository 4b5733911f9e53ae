# The image for this judge: TESTed's, with the judge's cache in it. Dodona copies the judge's
# folder for every submission, so the cache does not belong there. Build it again for a new binary.
#
#   docker build --tag my-judge .
FROM dodona/dodona-tested

USER root
ENV TESTED_CACHE=/opt/tested-cache
RUN --mount=type=bind,target=/judge /judge/run warm && chmod -R a+rX "$TESTED_CACHE"
USER runner
