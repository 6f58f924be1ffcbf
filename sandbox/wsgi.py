"""Frappe's web application, doing what nginx does in front of a real bench."""

import frappe
import frappe.app
from werkzeug.middleware.proxy_fix import ProxyFix

from sandbox.stack import SITE

frappe.app._site = SITE
# Desk dials the realtime server's own port only when it thinks that there is no proxy.
frappe._dev_server = 1
# With `_dev_server` set, later v16 releases ignore X-Forwarded-For and take the remote address.
application = ProxyFix(frappe.app.application_with_statics(), x_proto=0)
