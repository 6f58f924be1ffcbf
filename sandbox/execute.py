"""Calls one function on the sandbox's site. `bench execute` only reaches installed apps."""

import pkgutil
import sys

import frappe

from sandbox.stack import SITE

if __name__ == "__main__":
    frappe.init(SITE)
    frappe.connect()
    pkgutil.resolve_name(sys.argv[1])(*sys.argv[2:])
    frappe.db.commit()
    frappe.destroy()
