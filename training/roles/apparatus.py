"""The wording of what is not prose: title pages, headings, references, captions and code.

The patterns are model-written, after the common citation styles and what students make of them.
"""

from collections.abc import Callable

from training.roles.prose import Source

HEADINGS = (
    "Introduction|Background|Methods|Method|Results|Discussion|Conclusion|Conclusions|Summary"
    "|Literature review|Analysis|Results and discussion|Future work|Acknowledgements|Appendix A"
    "|Limitations|Aims and objectives|Evaluation|Part <d>|Task <d>|Step <d>: <few>|Reflection"
    "|Appendix <I>: <Few>|Section <d>: <Few>|How <w> <w>"
    "|What the <w> <w> <w>|The <w> of <w>|Question <d>|Article <dd>"
)
QUESTIONS = (
    "What is <w>?|Why <clause>?|Who <w>?|What does the <w> <w>?|Is <w> <w>?|How do <w> <w>?"
    "|What are the <w> of <w>?|Can <w> <w> <w>?|Where did the <w> <w>?|Why does <w> matter?"
)
LIST_HEADINGS = (
    "References|References|Bibliography|Works Cited|Sources|Reference list|Literature cited"
    "|Literatur|Further reading|Works consulted|Bibliografía|Список литературы"
)
ODD_LIST_HEADINGS = (
    "<Few> References|Refrences|Bibliograpy|Work Sited|Sources of <w>|Resources|Links|Credits"
    "|Image credits|Literature|Websites used|Reading list|<Few>|<few>|List of <w>|Källor|Webography"
)
FRONT = (
    "<person>|<person>|By <person>|by|<date>|<date>|<name> <n>|<Few> <n>, Section <I>|<school>"
    "|Professor <name>|Dr. <name>|Mrs. <name>|Name: <person>|Student ID: <n><n><n>|Date: <date>"
    "|Course: <Few>|Supervisor: Prof. <person>|Department of <Few>|<few>, <w> term|Candidate <n><d>"
    "|<person>, <person> and <person>|<w>@<site>|<name>, <name>|<I><I><I> <n>: <Few>|Period <d>"
    "|Assignment <d>|Department of <Few>, <school>, <name> <n><n>, <name>|Spring <year>|<few>"
)
THESIS = (
    "<person>|<degree>, <school>, <year>|THESIS|A DISSERTATION|<name>, <name>|<date>|<school>"
    "|Submitted in partial fulfillment of the requirements for the degree of <degree> in <Few>"
    "|A thesis submitted to the Faculty of <Few> of the <school> for the degree of <degree>"
    "|A dissertation presented to the <school> in partial fulfilment of the requirements"
    "|in the Graduate College of the <school>, <year>|Department of <Few>|© <year> <person>"
    "|Committee: Professor <person>, Chair Associate Professor <person>|All rights reserved"
    "|A report submitted as part of the course <Few>|Under the supervision of Dr. <person>"
)
TASKS = (
    "Explain <clause>.|Describe <clause>.|Discuss <clause>.|What is <clause>?|Why <clause>?"
    "|How does <clause>?|Compare <clause> with <clause>.|Give <w> examples of <clause>."
    "|Justify your answer.|Do you think <clause>?|To what extent <clause>?|Identify <clause>."
    "|Which <clause>, and why?|List <clause>.|Use <clause> in your answer.|Evaluate <clause>."
    "|Who <clause>?|Write <clause>.|Consider <clause>.|Calculate <clause>.|Show that <clause>."
)
CAPTIONS = (
    "Figure <d>: <phrase>|Figure <dd>. <sentence>|Table <d>. <Phrase>|Table <d>: <phrase>."
    "|Fig. <d>. <phrase>. <sentence>|Figure <d>.<d> <Phrase>|Chart <d> - <phrase>|TABLE II <Few>"
    "|[Illustration: <phrase>]|[Illustration]|Figure <d>: <phrase>. <sentence> <sentence>"
)
MENTIONS = (
    "Table <d> shows <clause>.|Figure <d> gives the <clause>.|Chapter <d> describes <clause>."
    "|<name> (<year>) <w>.|<name> and <name> (<year>) argue that <clause>.|Part I was <clause>."
    "|According to <name> (<year>, p. <n>), <clause>.|It can be found at <url> and is <clause>."
    "|<name>, <name> and <name> were <clause> in <year>.|In <year>, <person> published <Phrase>."
    "|However, I. <clause>, in <year>.|We ran <file> with the <flag> option to <clause>."
    "|This gives <x> = <n>, so the <clause> is <n>.|<name> et al. (<year>) found <clause> [<d>]."
    "|<name>: <sentence>|<few>: <sentence>|He said:|She writes:|I. too was <clause>, and I <w> it"
    "|H<d>: <sentence>|<instrument> of the <Few> says that <clause>.|Why <clause>?"
)
CITATIONS = (
    "(<name> <n>)|(<name>, <year>, p. <n>)|(<n>)|(p. <n>)|(<name>, <year>)|(<name> <year>: <n>)"
)
LEAD_INS = (
    "As <name> puts it:|<name> writes:|<name> (<year>) argues,|The <w> is described as follows."
    "|<name> states that|Consider the following passage.|One <w> said:|In the words of <person>,"
)
COMMANDS = (
    "<program> <flag> <file>|<program> <w> <flag> <flag> <file> <w>|$ <program> <w> <file>"
    "|sudo apt-get install <w> <w>|git <w> <flag> <w>|<program> <file> > <file>|cd <file>"
    "|<program> <flag> <file> <flag> <w> <w>|pip install <w>|<program> <w> <flag>|C:\\> <w> <flag>"
    "|<w>@<w>:~$ <program> <file>|<program> <flag> <n>.<n>.<d>.<n>|<program> <file> <file>"
    "|<program> <w> && <program> <file>|<name>-<name> -<name> <file> -<name>|<name> <file> <file>"
)
PROGRAMS = "python <file>|<w>.py|<w>.exe|./<w>|<w>|<w>|ls|grep|gcc|java|docker run|sudo <w>|npm|cat"
CODE = (
    "<x> = <w>(<x>) <op> <x>|for (int i = 0; i < <x>; i++) { <w> += <w>[i]; }|def <w>(<x>, <x>):"
    '|return <w>.<w>(<x>);|if (<x> == <x>) {|}|import <w>.<w> as <w>|print("<few>")'
    "|SELECT <w>, <w> FROM <w> WHERE <w> > <n>;|<w> <- <w>(<w> ~ <w>, data = <w>)|int <w> = <n>;"
    '|public static void <w>(<name> <w>) {|< div class="<w>">< a href="<file>"><few></a>'
    "|<w>_<w> = <w>.<w>(<file>, <w>=<n>) # <clause>|while <x> > 0: <x> = <x> - 1"
    "|<x> = <x> <op> <x> <op> <x>|<I>(<x>) = (<x> <op> <x>) / <x> (<d>)|<x> ≤ <x> <op> <n>"
)
NUMBERS = "<n>|<n>|<d>.<dd>|<dd>%|<year>|$<n>|-0.<n>|<n>,<n>"
#: Laws, treaties and official papers have no author, and a title as long as a sentence.
_OFFICIAL = (
    "<instrument> of the <Few> and of the <name> of <date> on the <clause> and on the <clause>"
    "|<instrument> of <date> <w> the <clause> with regard to the <clause>, and <clause> (<Few>)"
    "|<instrument> of the <Few> on <clause> for the <clause> of <clause>|<Few> Act <year>, s <dd>"
    "|<Few> on the <Phrase>, as <w> by <instrument>, <name>, <date>|<name> v <Few> [<year>] <n>"
    "|<name> from the <Few> to the <Few> and the <name> on a <clause> in the <clause>"
)
_AUTHORS = (
    "<name>, <I>.|<name>, <I>. <I>.|<name>, <name>|<name> <I><I>|<I>. <name>|<name> <name>"
    "|<name>, <name> <I>.|<name> <I>."
)
_ONLINE = (
    "<url>|Retrieved from <url>|Available at: <url> (Accessed: <date>)|<url>. Accessed <date>"
    "|Accessed <date>. <url>|[Online]. Available: <url>|Web. <date>|<url> Last visited <date>"
    "|Retrieved <date>, from <url>|doi:10.<n><d>/<w>.<n>|<url> [<date>]|viewed <date>, <url>"
)
_PRINTED = (
    "<name>: <name> Press|<name> University Press|<name>|<name> Books|<d>nd ed. <name>: <name>"
    "|Journal of <Few>, <dd>(<d>), <pages>|<Few> <dd> (<d>): <pages>|<name>, <name> & <name>"
    "|<Few>, vol. <dd>, no. <d>, pp. <pages>|J <name> <name>. <year>;<dd>:<pages>|<name> UP"
    "|In Proceedings of the <Phrase>, pages <pages>|In <person> (Ed.), <Phrase> (pp. <pages>)"
    "|<Few> Review <dd>, <pages>|PhD thesis, <school>|<w> edition, <name>, <name> Publishing"
    "|The <name> Times, <date>|Edited by <person>, <name>|Lecture notes|Photograph|<Few>. Print"
)
_ORDERS = (
    "{who} ({year}). {title}. {where}.|{who} ({year}) {title}. {where}.|{who} {year}. {title}. "
    "{where}.|{who}. {title}. {where}, {year}.|{who}, {title}, {where}, {year}.|{who}. {title}. "
    "{where}.|{who} ({year}): {title}, {where}|{who} {year}, {title}, {where}.|{title}. {year}. "
    "{where}.|{title}, by {who} ({year})|{title} - {where}|{who} - {title} ({year}) {where}"
    "|<Few>, <clause>, <date>|<few> - <w><n>. {title}. {year}. {where}|{title}. (n.d.). {where}"
    "|{who}: {title}; {where}"
)


def reference_style(source: Source) -> Callable[[], tuple[str, str]]:
    """A maker of entries in one style: each as its authors alone, and as a whole."""
    author, order = source.pick(_AUTHORS), source.pick(_ORDERS)
    joint, online = source.pick(", and | and |, & |; |, "), source.chance.random()
    official = source.chance.choice([0] * 6 + [0.3, 0.9])

    def entry() -> tuple[str, str]:
        if source.maybe(official):
            text = source.fill(source.pick(_OFFICIAL) + source.pick(".|.||, OJ L <n>/<d>.|. <url>"))
            return "", text
        count = source.chance.choice([1, 1, 1, 2, 2, 3, 4, 7])
        who = ", ".join([author] * (count - 1)) + joint * (count > 1) + author
        who = source.fill(source.pick("<Few>|———|<name> et al.") if source.maybe(0.15) else who)
        title = source.pick("<Phrase>|<phrase>|<Few>: <Phrase>|<phrase>: <clause>|<Few>")
        title = source.pick("{}|{}|“{}”|‘{}’").format(title)
        where = [source.pick(_PRINTED)] * source.maybe(1.2 - online)
        where += [source.pick(_ONLINE)] * (source.maybe(online) or not where)
        pattern = source.pick(_ORDERS) if source.maybe(0.2) else order
        text = pattern.format(who=who, year="<year>", title=title, where=". ".join(where))
        text = source.fill(text + source.pick(" <few>.| Cited as “<Few>.”") * source.maybe(0.04))
        return who, text.replace("..", ".").replace("”.", source.pick(".”|”.|,”"))

    return entry


def command(source: Source) -> str:
    return source.fill(source.pick(COMMANDS).replace("<program>", source.pick(PROGRAMS)))


def code(source: Source, lines: int) -> str:
    text = " ".join(source.fill(source.pick(CODE)) for _ in range(lines))
    return text.replace("< div", "<div").replace("< a ", "<a ")
