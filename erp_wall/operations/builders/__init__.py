"""Builds the target document of a chain whose ERPNext function needs more than the source's name.

Each builder takes the source document and the step's values, and is named in
`cards.domain.function_registry`.
"""
