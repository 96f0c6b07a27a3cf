"""Withholding what a listing says of who should live in it. The row keeps its words, for staff to correct."""

import re
from functools import lru_cache

_GROUP = r"""(?:kids|child|children|infants|families|family|couples?|singles|single[ ](?:person|m[ae]n|wom[ae]n)|adults?
    |females?|males?|wom[ae]n|m[ae]n|girls?|ladies|guys|christians?|catholics?|muslims?|jews|jewish|hindus?|whites?
    |blacks?|asians?|hispanics?|latinos?|foreigners|immigrants|english[ ]speak(?:ers|ing)|gays?)"""
_TENANTS = rf"{_GROUP}(?:[ ](?:{_GROUP}|professionals?|tenants?|applicants?|people|students?|roommates?))?"
# To welcome these is no fault, and renters need to read it.
_IN_NEED = r"(?:section[ ](?:8|eight)|(?:housing[ ])?vouchers?|dss|disabled|wheelchairs|service[ ](?:animals|dogs))"
_ENDS = r"""(?=[ ]*(?:[^\w '-]|$)|[ ]-
    |[ ](?:and|or|no|allowed|permitted|accepted|pleases?|under|with|who|that|housing|room|flat|apartment|house)\b)"""
_REFUSED = rf"(?:{_TENANTS}|{_IN_NEED})"
_WHO_IN_ENGLISH = rf"""\b(?:
    (?:no|(?:not|don't|cannot)[ ](?:accept|take|allow)(?:ing)?)[ ](?:(?:pets|smoking|smokers)(?:,?[ ](?:or|and)|,)[ ])*
        {_REFUSED}{_ENDS}
    | {_REFUSED}[ ](?:is[ ]|are[ ])?not[ ](?:accepted|allowed|permitted|welcome)
    | {_TENANTS}[ -](?:only|preferred){_ENDS}
    | (?:only|prefers?|suits?|(?:ideal|perfect|great|suitable|best)[ ]for)[ ](?:an?[ ])?(?:young[ ])?{_TENANTS}{_ENDS}
)"""
_WHO_IN_CHINESE = r"""
    (?:(?<!不)限|[只仅不][租要招收]给?|谢绝|拒绝|适合)带?
    (?:男|女|情侣|夫妻|小夫妻|单身|小孩|孩子|老人|孕妇|[汉回藏维]族|少数民族|[外本]地(?:人|户)|外国|外籍|穆斯林|残疾)
    | (?:[男女][生性士]|情侣|单身|[汉回]族|本地人)(?:优先|首选|勿扰|免谈)
"""
_WHO = re.compile(f"{_WHO_IN_ENGLISH}|{_WHO_IN_CHINESE}", re.VERBOSE)
# Quicker by far than `_WHO`, and found wherever that is.
_CUE = re.compile(r"no |not |n't |only|prefer|suit|(?:al|ct|at|le|st) for |[限只仅不绝适优首勿免]")
_SENTENCE = re.compile(r".*?(?:[.!?](?=\s|[^\x00-\x7f])|[。！？\n]|$)\s*")
# A space ends a clause only beside Chinese.
_CLAUSE = re.compile(r".*?(?:[;,](?=\s|[^\x00-\x7f])|[；，、|·]| [-–—] |(?<=[一-鿿])[ ,]|$)\s*")


def chooses_tenants(text: str) -> bool:
    """Whether it prefers or rules out people on a protected ground, as "no kids" and 限女生 do."""
    lowered = text.lower().replace("’", "'")
    return bool(_CUE.search(lowered) and _WHO.search(lowered))


@lru_cache(maxsize=1024)
def fair(text: str) -> str:
    """Without the clauses that choose tenants."""
    if not chooses_tenants(text):
        return text
    return "".join(map(_fair_sentence, _SENTENCE.findall(text))).strip(" \n,，、;；|·-–—")


def _fair_sentence(sentence: str) -> str:
    """All of it goes where the fault spans its clauses, as in "no pets, kids or smoking"."""
    rest = "".join(clause for clause in _CLAUSE.findall(sentence) if not chooses_tenants(clause))
    return "" if chooses_tenants(rest) else rest
