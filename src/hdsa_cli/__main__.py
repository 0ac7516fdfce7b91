from hdsa_cli.cli import app

app(prog_name="hdsa")
