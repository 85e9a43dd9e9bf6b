"""Running jobs in processes of their own, so that the pages stay quick."""
