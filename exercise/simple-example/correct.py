def echo(content):
    return content
