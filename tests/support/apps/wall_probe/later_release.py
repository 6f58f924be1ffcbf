"""Changes ERPNext in a new web worker as a later release might, if probe.json says so."""

from functools import cache
from importlib import import_module

from wall_probe.fault_injection import read_options


@cache
def install():
    for path in read_options().get("removed_names", ()):
        module_name, _, attribute = path.rpartition(".")
        delattr(import_module(module_name), attribute)
    if read_options().get("dunning_text_is_method"):
        _move_dunning_text_to_method()


def _move_dunning_text_to_method():
    module = import_module("erpnext.accounts.doctype.dunning.dunning")
    function = module.get_dunning_letter_text
    del module.get_dunning_letter_text

    def get_dunning_letter_text(self):
        self.update(function(self.dunning_type, self.as_dict(), self.language))

    module.Dunning.get_dunning_letter_text = get_dunning_letter_text
