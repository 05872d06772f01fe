"""Holds a statement against the data.

An honest statement also speaks of those screened, of subgroups and of other studies. So a number is held
against the data only where it is plainly a total of this study, and only if no other number beside it fits.
"""

import math
import re
from collections.abc import Iterator

from tripodcheck.checklist.claims import PART, Count, asserted, counts, has, own_sentences, year_spans
from tripodcheck.checklist.facts import Facts

ABOUT_THE_DATA = "1 2 4 5a 5b 6a 6b 7 10 11 12d 12e 13 20a 20b 20c 21 23a 23b 24 25 26"
ABOUT_ENROLMENT = ("5a", "5b", "6a", "6b")

PEOPLE = (
    r"(?:(?!of |in |and |to |the |with |days? |months? |years? |hours? |weeks? )[a-z-]+ ){0,2}"
    r"(?:patients|participants|people|persons|individuals|subjects|adults|records|admissions)\b"
)
VERB = r"(?: (?:were|was|are|have been))?(?: finally| then)?"
ANALYSED = (
    rf"\b(?:includ\w+|analy[sz]ed|studied|comprised?|compris\w+|(?:validat|evaluat|test)ed(?: \w+){{0,2}} [io]n"
    rf"|(?:cohort|sample|study|total|data ?set|analysis|consisted) (?:of|has|had|holds)|there (?:were|are)|used)"
    rf" (?:all )?# {PEOPLE}",
    rf"# (?:{PEOPLE})?{VERB} ?(?:included|analy[sz]ed|studied)\b",
    rf"^(?:all |in all,? |in total,? |overall,? )?# {PEOPLE}(?= ?[,.;:(]|$| (?:and|with) \d| (?:from|at|in) )",
    rf"^(?:of|among) (?:the |all )?# {PEOPLE},",
    r"(?:^|\b(?:cohort|sample|total|overall|study|set),? \(?)n ?= ?#",
    r"\bsample size (?:was|is|of) #",
)
SOURCE = r"\b(screen|eligib|identif|enrol|recruit|invit|randomi[sz]|regist|database|biobank|drawn|sampled|selected)"
EVENTS = r"(?:(?:outcome|observed|primary) ){0,2}(?:events|outcomes)\b|(?:\w+ )?(?:had|with) the (?:outcome|event)"
DEATHS = r"deaths\b|(?:\w+ )?(?:had )?died\b"
SITES = r"cent(?:re|er)s?|hospitals?|sites?|institutions?|clinics?|practices?"
MEASURES = {
    r"AU(?:RO)?C|c[- ](?:statistic|index)|area under the (?:ROC )?curve": ("auc", "uno_c", "harrell_c"),
    r"calibration slope": ("calibration_slope",),
    r"O[/:]E(?: ratio)?": ("oe_ratio",),
    r"(?<!scaled )Brier score": ("brier",),
}
REBALANCING = (
    r"(?:class[- ](?:re-?)?weight\w*|(?:class[- ])?(?:re-?)?balancing|re-?weighting|(?:over|under|up|down)-?sampling"
    r"|(?:class[- ])?imbalance (?:correction|method|technique|adjustment)s?|correction for (?:class )?imbalance|SMOTE)"
)


def contradiction(item: str, text: str, facts: Facts) -> str | None:
    """What the data say against a statement, as a sentence, if anything."""
    if item not in ABOUT_THE_DATA.split():
        return None
    own = own_sentences(text)
    found = [*_patients(own, facts), *_events(own, facts), *_sites(own, facts), *_gaps(own, facts)]
    found += [*_dates(item, own, facts), *_measures(own, facts), *_rebalancing(item, text, facts)]
    return " ".join(dict.fromkeys(found)) or None


def _totals(stated: list[Count], facts: Facts) -> list[Count]:
    return [count for count in stated if not has(PART, count.sentence) and not facts.names_group(count.sentence)]


def _agrees(stated: list[Count], sentences: list[str], known: set[int]) -> bool:
    """Some number in the statement is a known one, or the stated parts add up to one."""
    added = Count(sum(count.low for count in stated), sum(count.high for count in stated), "", "")
    exact = [count for count in counts(sentences, "#") if count.low == count.high]
    return any(count.fits(value) for count in (*stated, added, *exact) for value in known)


def _patients(own: list[str], facts: Facts) -> Iterator[str]:
    stated = _totals(counts(own, *ANALYSED), facts)
    if not stated or not facts.sizes:
        return
    if _agrees(counts(own, f"# {PEOPLE}"), own, facts.sizes) or _agrees(stated, own, facts.sizes):
        return
    narrowed = has(r"\bexclu|\bleft out|\bsub-?(set|sample)", " ".join(own))
    for count in stated:
        pool = has(SOURCE, count.sentence) and not has(r"analy[sz]|includ|validat", count.phrase)
        if not ((pool or narrowed) and count.high >= min(facts.sizes)):
            yield f"It says “{count.phrase}”, but {facts.study.n:,} were analysed."
            return


def _events(own: list[str], facts: Facts) -> Iterator[str]:
    nouns = f"{EVENTS}|{DEATHS}" if facts.predicts_death else EVENTS
    qualified = r"(?! (?:of|from|due|were (?:due|caused|in)|among|before|after|occurred in the first)\b)"
    stated = _totals(counts(own, rf"#(?: ?\([\d.]+ ?%\))? (?:{nouns}){qualified}"), facts)
    if not stated or not facts.event_counts or _agrees(stated, own, facts.event_counts):
        return
    sizes = counts(own, f"# {PEOPLE}")
    wider = any(count.low > max(facts.sizes, default=0) for count in sizes) and has(SOURCE, " ".join(own))
    wider |= any(count.fits(size) and size > (facts.study.n or 0) for count in sizes for size in facts.sizes)
    if not (wider and stated[0].high >= min(facts.event_counts)):
        yield f"It says “{stated[0].phrase}”, but the data hold {facts.study.events:,} events."


def _sites(own: list[str], facts: Facts) -> Iterator[str]:
    sites, column = facts.study.institutions, facts.ctx.protocol.institution or "institution"
    if not sites:
        return
    found = f"but the data hold {sites:,} different values of “{column}”"
    single = r"\b(?:single|mono|uni)[- ]?(?:cent(?:re|er|ric)|site|institution|hospital)\b"
    counted = counts(own, rf"# (?:(?!of |in |and |the |days? |months? |years? )[\w-]+ ){{0,2}}(?:{SITES}|countr\w+)\b")
    agreed = any(count.fits(sites) for count in counted)
    within_one = has(r"ward|unit|depart|clinic|icu|surgeon|doctor|scanner|study|cohort|trial", column)
    if sites > 1 and not agreed and not within_one:
        for phrase, rest in asserted(single, own):
            if not has(r"^ (studies|cohorts|series|data ?sets)", rest):
                yield f"It says “{phrase}”, {found}."
    by_country = has("countr|nation", column)
    if within_one or not (by_country or has(f"{SITES}|hosp|inst", column)):
        return
    if sites == 1 and not by_country and not facts.more_sites_possible:
        for phrase, _ in asserted(r"\bmulti-?(?:cent(?:re|er|ric)|site|institution\w*)\b", own):
            yield f"It says “{phrase}”, but the data come from one “{column}”."
    stated = [
        count
        for count in _totals(counted, facts)
        if has("countr", count.phrase) == by_country
        and not has(r"\bone\b.*(\bout\b|at a time|in turn|another|others?\b)|^one\b", count.sentence)
    ]
    most = math.inf if facts.more_sites_possible else sites
    if stated and not agreed and not _agrees(stated, [], {sites}) and not stated[0].fits(sites, most):
        yield f"It says “{stated[0].phrase}”, {found}."


def _gaps(own: list[str], facts: Facts) -> Iterator[str]:
    none = (
        r"(?<!with )(?<!having )(?<!had to have )\bno (?:missing (?:data|values)|(?:data|values) (?:were|was|are) missing)"
        r"|\bnothing (?:was|is) missing|\bdata (?:were|are) complete"
    )
    unqualified = [s for s in own if not has(r"imput|after|except|apart from|other|analy[sz]|includ|if\b|whose", s)]
    for phrase, rest in asserted(none, unqualified):
        before = next(s for s in unqualified if s.endswith(phrase + rest)).removesuffix(phrase + rest)
        scope = re.split(r"[,;]| and so| so ", rest)[0] if has(r"^ (for|in|on|among|of)\b", rest) else ""
        scope = before if has(r"\b(had|has|have|for)\b", before) else scope
        if blank := facts.blank(scope):
            cells = ", ".join(f"{count:,} in “{column}”" for column, count in blank.items())
            yield f"It says “{phrase}”, but cells are blank: {cells}."
    nobody = r"^no (?:patients?|participants?|records?|rows?|one) (?:was|were) (?:excluded|left out|dropped)\W*$"
    if facts.incomplete and any(has(nobody, sentence) for sentence in own):
        yield f"It says that nobody was left out, but {facts.incomplete:,} incomplete rows were."


def _dates(item: str, own: list[str], facts: Facts) -> Iterator[str]:
    if item not in ABOUT_ENROLMENT or not facts.dates:
        return
    enrolment = r"enrol|recruit|admi[ts]|includ|collect|diagnosed|attend|treated|seen"
    sentences = [s for s in own if has(enrolment, s) or (item == "5b" and not has("follow|censor", s))]
    spans = year_spans(sentences)
    if not spans:
        return
    start, end = min(start for start, _ in spans), max(end for _, end in spans)
    text = " ".join(sentences)
    if has(r"since|onwards?|ongoing|present|to date|after|before", text) or (
        start == end and not (item == "5b" and has(r"(?<!began )(?<!started )(?<!ended )\b(in|during|to|and)\b", text))
    ):
        return
    first, last = (int(date[:4]) for date in facts.dates)
    if first < start or last > end:
        years = f"{start}" if start == end else f"{start} to {end}"
        yield f"It gives {years}, but “{facts.ctx.protocol.date}” runs from {first} to {last}."


def _measures(own: list[str], facts: Facts) -> Iterator[str]:
    sentences = [s for s in own if not has(PART, s) and not has(r"differ|gain|improv|rose|fell|apparent", s)]
    for name, metrics in MEASURES.items():
        pattern = rf"\b({name})(?: (?:was|is|of))? ?[=:(]? ?(\d?[.·]\d{{1,6}})"
        stated = [match for s in sentences for match in re.finditer(pattern, s, re.IGNORECASE)]
        own_value = facts.ctx.value(metrics[0])
        if not stated or own_value is None:
            continue
        known = facts.values(metrics, " ".join(sentences))
        digits = [match[2].replace("·", ".") for match in stated]
        slack = [max(10.0 ** -len(text.partition(".")[2]), 0.005) for text in digits]
        if not any(abs(float(x) - value) <= d for x, d in zip(digits, slack, strict=True) for value in known):
            yield f"It says “{stated[0][0]}”, but the data give {own_value:.3f}."


def _rebalancing(item: str, text: str, facts: Facts) -> Iterator[str]:
    denial = (
        rf"\b(?:no|without|neither|not (?:use|apply))(?: \w+)?(?: or)? {REBALANCING}"
        rf"|{REBALANCING} (?:was|were) not\b|\bnot (?:re-?)?(?:balanced|weighted|sampled)\b"
    )
    if item != "13" or not facts.rebalanced:
        return
    sentences = re.split(r"(?<=[.;])\s+|, but |, and ", " ".join(text.split()))
    denials = [s for s in sentences if has(denial, s) and not has(r"\b(validat|test|evaluat|compar|other)", s)]
    admits = has(
        rf"{REBALANCING}|weight|balanced|case.control",
        re.sub(r"(?i)\bimbalanced?", "", " ".join(s for s in sentences if not has(denial, s))),
    )
    if denials and not admits:
        yield f"It denies any rebalancing. {facts.rebalanced}"
