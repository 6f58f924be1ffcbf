"""Installs the process-wide wrappers, from the `before_request` hook."""

from erp_wall.framework import outages, replay


def install_wrappers() -> None:
    outages.install_monitor()
    replay.install_replay()
