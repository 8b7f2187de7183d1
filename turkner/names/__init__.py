"""What an entity stands for: a name's dictionary form, and the value of a date or an amount."""
