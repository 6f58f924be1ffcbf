"""Declares the read tools."""

from erp_wall.files import read_file
from erp_wall.mcp_server.tool_schema import SlotPolicy, Tool
from erp_wall.reads import find_card, get_document, list_documents, read_card, run_report

TOOLS = [
    Tool(
        "find_card",
        "Find the doctype or report for a task.",
        find_card.FindCardArguments,
        find_card.find_card,
    ),
    Tool(
        "read_card",
        "What a doctype means, its main fields and its pitfalls. Read it before writing.",
        read_card.ReadCardArguments,
        read_card.read_card,
    ),
    Tool(
        "list_documents",
        "List or count documents. Never add rows up: totals come from metrics.",
        list_documents.ListDocumentsArguments,
        list_documents.list_documents,
    ),
    Tool(
        "get_document",
        "One document, with its child rows.",
        get_document.GetDocumentArguments,
        get_document.get_document,
    ),
    Tool(
        "read_file",
        "An attachment's text or image.",
        read_file.ReadFileArguments,
        read_file.read_file,
        slot_policy=SlotPolicy.ALWAYS,
        is_available=lambda agent: "File" in agent.surface_config.readable,
    ),
    Tool(
        "run_report",
        "Run an ERPNext report.",
        run_report.RunReportArguments,
        run_report.run_report,
        slot_policy=SlotPolicy.ALWAYS,
        is_available=lambda agent: bool(agent.surface_config.reports),
    ),
]
