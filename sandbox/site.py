"""Builds the demo site with this checkout installed."""

import json
from collections.abc import Sequence
from typing import Any

from sandbox import print_progress, snapshots
from sandbox.stack import Stack

DEMO_SEED = "sandbox.shop"


def build_site(stack: Stack, seeds: Sequence[str] = (DEMO_SEED,)) -> dict[str, Any]:
    """Restore `seeds` into `stack`, install the apps, and return the logins and keys. MariaDB and Redis
    stay running.
    """
    snapshots.restore_snapshot(stack, seeds)
    print_progress("Installing ERP Wall")
    stack.start_servers()
    stack.run_bench("install-app", *(directory.name for directory in stack.app_directories))
    return {
        "url": stack.url,
        **json.loads(stack.execute("sandbox.accounts.create_accounts").splitlines()[-1]),
    }
