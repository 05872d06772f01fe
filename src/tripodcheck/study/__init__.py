"""From a table of patients to one immutable `Study`."""
