from erp_wall.terminal.cli import cli

cli(prog_name="erp-wall")
