"""Tell whether the name of a file, a folder or a column plainly stands for a person."""

import re

from pca_core.importing.spelling import tidy

PART = re.compile(r"(?i:train(?:ing)?|(?<!la)test(?:ing)?|valid(?:ation)?|(?<![a-z])val(?![a-z]))")
# A word that describes a photo, or the kind of person in it.
CONDITION = re.compile(
    r"(train|test|valid).*|val|dev|gallery|probes?|query|usage|parts?|partition|split|fold"
    r"|emotions?|expressions?|mood|neutral|normal|smil.*|happy|sad|angry|anger|fear|surprised?"
    r"|disgust|sleepy|wink|calm|serious|(no|sun)?glasses|beard|mask"
    r"|.*light(ing|s)?|illum.*|lamp|flash|dark|bright|azim.*|elev.*|angle|poses?"
    r"|front|frontal|side|profile|left|right|up|down|cent(er|re)"
    r"|gender|sex|(fe)?males?|(wo)?m[ae]n|boys?|girls?|age|young|old|eth.*|race"
    r"|sessions?|day|week|take|shot|cond.*|digits?|yes|no|true|false|pos(itive)?|neg(ative)?",
    re.IGNORECASE,
)
# A word for any photo, or for any collection of photos.
GENERAL = re.compile(
    r"(non?)?faces?|img|images?|photos?|pics?|pictures?|frames?|samples?|selfies?|scans?|portraits?"
    r"|file(name)?s?|paths?|folders?|dir|data(set|base)?|db|sets?|batch|group|class|album|archive"
    r"|raw|copy|original|crop(ped)?|aligned|resized|gr[ae]y|colou?r|rgb|jpe?g|png|pgm|dcim|cam(era)?"
    r"|all|new|more|extra|others?|misc|unknown|untitled|downloads?|uploads?|inputs?|my|of",
    re.IGNORECASE,
)
PERSON_COLUMN = re.compile(
    r"subj.*|persons?|people|identit(y|ies)|who|students?|participants?|individuals?|.*names?|gnd",
    re.IGNORECASE,
)
CLASS_COLUMN = re.compile(r"labels?|targets?|class(es)?|category|[ly]|ids?", re.IGNORECASE)
# subject01 is a person. So is s1 if something follows, whereas p1.jpg may be the first photo.
PERSON_CODE = re.compile(
    r"(subj(ect)?|person|participant|student|user)[ _.-]?\d+|(s|p|id)\d+(?=[ _.-]+\w)",
    re.IGNORECASE,
)
# What a file manager adds to a second file of one name: "ada_1 - Copy", or "ada_1 (2)".
COPY_MARK = re.compile(r"[ _-]+copy( \(?\d+\)?)?$|(?<=\d) ?\(\d+\)$", re.IGNORECASE)
DATE = r"(?<!\d)(19|20)\d\d[-_.]?[01]\d[-_.]?[0-3]\d([\d _.:-]|at|[ap]m\b)*"
CAMERA = r"(?<![a-z])(img(_e)?|dsc[nf]?|pxl|mvimg|win|signal|screenshot|whatsapp image)[\d _.-]*"
# What cameras, messengers and course platforms put into a file's name.
STAMP = re.compile(rf"{CAMERA}(?<![a-z])|{DATE}|^p\d{{7}}$", re.IGNORECASE)
NUMBERING = re.compile(r"^\d+(?=[ _.-])|[\d() _.#,–-]*\d\)?$")
SEPARATORS = " _-.#,–"
MOST_WORDS = 5  # in a person's name


def words_in(text: str) -> list[str]:
    """Return the words of a name, also where only a capital letter parts them."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))


def is_condition(text: str) -> bool:
    """Return whether a name has a word such as train, smiling or female."""
    return any(map(CONDITION.fullmatch, words_in(text)))


def is_common(text: str) -> bool:
    """Return whether a name has only words that no person is called, as in "test images 2"."""
    words = words_in(text)
    return bool(words) and all(CONDITION.fullmatch(w) or GENERAL.fullmatch(w) for w in words)


def is_personal_name(text: str) -> bool:
    """Return whether a text has the form of a person's name: a few words, and no digits."""
    is_long_enough = len(text) > 1 or not text.isascii()
    is_words = 0 < len(words_in(text)) <= MOST_WORDS and not re.search(r"\d", text)
    return is_long_enough and is_words and not is_condition(text) and not is_common(text)


def may_be_persons_folder(name: str) -> bool:
    """Return whether a folder may hold one person, unlike "Class 4B", "train" or a date."""
    words = words_in(name)
    is_collection = bool(words and GENERAL.fullmatch(words[0]))
    return bool(name) and not (is_collection or is_condition(name) or STAMP.match(name))


def name_in(stem: str) -> str:
    """Return what is left of a file's name without counters, dates and camera's words.

    >>> name_in("IMG_8537 - Anna Berg"), name_in("subject01.happy"), name_in("photo_3")
    ('Anna Berg', 'subject01', '')
    """
    if code := PERSON_CODE.match(stem):
        return code[0]
    unstamped = STAMP.sub(" ", COPY_MARK.sub("", stem)).strip(SEPARATORS)
    name = tidy(NUMBERING.sub("", unstamped).strip(SEPARATORS))
    return name if words_in(name) and not is_common(name) else ""


def is_called_people(column: str) -> bool:
    """Return whether a column is called like "name" or "subject id", and not like "file name"."""
    words = words_in(PART.sub(" ", column))
    is_other = any(CONDITION.fullmatch(word) or GENERAL.fullmatch(word) for word in words)
    return any(map(PERSON_COLUMN.fullmatch, words)) and not is_other


def is_called_class(column: str) -> bool:
    """Return whether a column is called like "label" or "y", which may mean anything."""
    return any(map(CLASS_COLUMN.fullmatch, words_in(column)))
