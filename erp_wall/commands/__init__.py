"""`bench --site SITE wall <command>`. Each module in this package adds its commands to the group.

Every bench command imports all of them, so slow imports are made inside the command that needs them.
"""

import importlib
import pkgutil

from erp_wall.commands.group import wall

for module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{module.name}")

commands = [wall]
