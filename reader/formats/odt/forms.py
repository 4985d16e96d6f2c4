"""What the tick boxes, drop-downs and other controls of an OpenDocument text show."""

from reader.formats.word.markup import Element, integer, local_name
from reader.formats.word.symbols import tick_box


def attributes(element: Element) -> dict[str, str]:
    """The attributes, without their namespaces."""
    return {name.rpartition("}")[2]: stated for name, stated in element.items()}


def shown_by_field(field: Element) -> str:
    """What a tick box or a drop-down shows that came from Word. Other fields have their text."""
    settings: dict[str, list[str]] = {}
    for setting in map(attributes, field):
        settings.setdefault(setting.get("name", ""), []).append(setting.get("value", ""))
    if attributes(field).get("type", "").endswith("FORMCHECKBOX"):
        return tick_box(settings.get("Checkbox_Checked") == ["true"])
    chosen = integer(settings.get("Dropdown_Selected", ["0"])[0])
    return dict(enumerate(settings.get("Dropdown_ListEntry", []))).get(chosen, "")


def shown_by_control(control: Element) -> str:
    """What one of LibreOffice's own form controls shows."""
    stated = attributes(control)
    if local_name(control) in ("checkbox", "radio"):
        is_set = (
            stated.get("current-state") == "checked" or stated.get("current-selected") == "true"
        )
        return f"{tick_box(is_set)} {stated.get('label', '')}"
    chosen = (o for o in map(attributes, control) if o.get("current-selected") == "true")
    return stated.get("current-value") or " ".join(option.get("label", "") for option in chosen)
