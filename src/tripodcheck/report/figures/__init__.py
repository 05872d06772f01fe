"""Figures. `layout` turns a description into marks at fixed places, and `paint` has matplotlib draw them."""
