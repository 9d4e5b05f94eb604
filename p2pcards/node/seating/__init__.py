"""Who is at the table: the roster, admission, proposals and chat."""
