"""What leaves a meeting: its record, and the reports and tables that are made from the record."""
