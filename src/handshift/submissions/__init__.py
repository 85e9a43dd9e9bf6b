"""Who handed in what: downloads, zips and rosters. Nothing above this guesses whose a file is."""
