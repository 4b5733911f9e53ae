#!/bin/sh
# Calls the SDK's compiler as `dotnet build` would for a console project.
# Usage: sh tested-csc.sh DOTNET ARGUMENT...

dotnet=$1
shift
root=${dotnet%/*}

# The version that existing exercises were written for, or else the one that is there.
for major in '' 8.; do
    for found in "$root"/sdk/"$major"*/Roslyn/bincore/csc.dll; do
        [ -f "$found" ] && compiler=$found
    done
    for found in "$root"/packs/Microsoft.NETCore.App.Ref/"$major"*/ref/net*; do
        [ -d "$found" ] && references=$found
    done
done
if [ -z "$compiler" ] || [ -z "$references" ]; then
    echo "dotnet has a runtime but no SDK" >&2
    exit 1
fi

for argument; do
    shift
    case $argument in
    -generator:*) set -- "$@" "-analyzer:$references/../../analyzers/dotnet/cs/${argument#*:}.dll" ;;
    -framework:*)
        # shellcheck disable=SC2231 # a pattern
        for found in "$references"/${argument#*:}.dll; do
            set -- "$@" "-reference:${found##*/}"
        done
        ;;
    *) set -- "$@" "$argument" ;;
    esac
done

csc() {
    DOTNET_gcServer=0 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_TieredPGO=0 DOTNET_TC_BackgroundWorkerTimeoutMs=0 \
        "$dotnet" exec "$compiler" -nologo -noconfig -nostdlib -nosdkpath -utf8output -codepage:65001 -warn:0 \
        -langversion:12 -nullable:annotations "-lib:\"$references\"" "$@"
}

messages=$(csc "$@") && exit

# An error at line N of "tested-guess" means that the types guessed for testcase N do not fit.
symbols=$(printf '%s\n' "$messages" | sed -n 's/^.*tested-guess(\([0-9]*\),.*/-define:TARGET_TYPED_\1/p')
if [ -n "$symbols" ]; then
    printf '%s\n' "$symbols" >tested-symbols.rsp
    messages=$(csc @tested-symbols.rsp "$@") && exit
fi
printf '%s\n' "$messages"
exit 1
