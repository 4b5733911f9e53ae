def echo(content):
    return content.title()
