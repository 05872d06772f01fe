"""From a file, in any format that people export, to a `Table` of named columns."""
