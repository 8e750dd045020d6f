"""Cuts a contest into blocks of deals, plays them in parallel, and adds up the results."""
