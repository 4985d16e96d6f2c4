"""Excel 2003's XML under the suffix `.xml`. `workbook` reads it, as it does under `.xls`."""

from reader.formats import workbook
from reader.formats.format import Format

DECLARED = Format(
    (".xml",),
    workbook.DECLARED.grid,
    workbook.DECLARED.sheets,
    is_table=workbook.is_xml_workbook,
    only="a workbook in Excel 2003's XML",
    stacks_unasked=False,
)
