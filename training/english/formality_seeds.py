"""Seed words for the formality lexicon: model-chosen, and mostly free of topic."""

FORMAL = """
therefore thus hence moreover furthermore nevertheless nonetheless consequently accordingly
thereby whereby wherein thereof therein notwithstanding albeit whereas amongst upon whom insofar
subsequently principally predominantly inherently explicitly implicitly ostensibly invariably
fundamentally historically profoundly constitutes constitute pertaining exemplified embodied
manifestation notion notions discourse assertion implications inherent intrinsic requisite
prevailing pervasive profound purported attributable derived conceived characterized regarded
delineate engender necessitate facilitate endeavour extent
contemporary ubiquitous paradigm virtue inasmuch heretofore henceforth erstwhile
""".split()  # noqa: SIM905

INFORMAL = """
yeah yep yup nope nah kinda sorta dunno lemme gimme gotta wanna gonna cuz coz lol haha hehe omg
btw ok okay hey wow ugh yay oops darn dang damn crap crappy sucks sucked freaking frickin pissed
dude guy guys stuff cool awesome weird stupid silly goofy grumpy yummy yucky icky comfy
grab grabbed hang mess messed screwed bunch lots really anyway anyways ya huh hmm geez
bummer nuts chill kid buddy lousy sloppy nasty
""".split()  # noqa: SIM905
