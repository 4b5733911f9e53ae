"""Starts the server. This module holds nothing else, because the submission takes it over as its __main__."""

if __name__ == "__main__":
    from tested_server import serve

    serve()
