"""Text for one generated document. Headings, labels and leads share their phrases, so words alone give none away."""

from functools import cache

from faker import Faker

from hdsa_cli.train.generate.dice import Dice
from hdsa_cli.train.generate.library import LANGUAGES, Library


def choices(text: str) -> list[str]:
    return [choice.strip() for choice in text.split("|")]


# What each language calls a figure, table, chapter, part, appendix, contents, abstract, references, source and page.
TERM_NAMES = choices("figure|table|chapter|part|appendix|contents|abstract|references|source|page")
TERMS = {
    "en": "Figure|Table|Chapter|Part|Appendix|Contents|Abstract|References|Source|Page",
    "de": "Abbildung|Tabelle|Kapitel|Teil|Anhang|Inhaltsverzeichnis|Zusammenfassung|Literatur|Quelle|Seite",
    "fr": "Figure|Tableau|Chapitre|Partie|Annexe|Sommaire|Résumé|Bibliographie|Source|Page",
    "es": "Figura|Tabla|Capítulo|Parte|Anexo|Índice|Resumen|Referencias|Fuente|Página",
    "it": "Figura|Tabella|Capitolo|Parte|Allegato|Indice|Sommario|Bibliografia|Fonte|Pagina",
    "pt": "Figura|Tabela|Capítulo|Parte|Anexo|Sumário|Resumo|Referências|Fonte|Página",
    "ru": "Рисунок|Таблица|Глава|Часть|Приложение|Содержание|Аннотация|Литература|Источник|Страница",
    "ar": "شكل|جدول|الفصل|الجزء|ملحق|المحتويات|ملخص|المراجع|المصدر|صفحة",
    "ja": "図|表|第|第|付録|目次|概要|参考文献|出典|頁",
    "zh": "图|表|第|第|附录|目录|摘要|参考文献|来源|页",
}
SYNONYMS = {
    "figure": choices("Figure|Figure|Fig.|Fig.|FIGURE|Fig|Exhibit|Diagram|Chart|Scheme"),
    "table": choices("Table|Table|Table|TABLE"),
    "chapter": choices("Chapter|Chapter|CHAPTER|Section|Unit|Module|Article|Lesson|§"),
    "appendix": choices("Appendix|Appendix|Annex|APPENDIX|Attachment"),
    "contents": choices("Contents|Table of Contents"),
    "abstract": choices("Abstract|Abstract|Abstract|Summary"),
    "references": choices("References|References|References|Bibliography|Literature Cited|Works Cited|Notes"),
    "source": choices("Source|Source|Note|Notes|Sources|Abbreviations"),
}
PAPER_SECTIONS = [
    choices("Introduction|Introduction|Background"),
    choices("Methods|Materials and Methods|Experimental Section|Methodology|Case Report|Patients and methods|Theory"),
    choices("Results|Results|Results and Discussion|Findings|Experiments|Evaluation"),
    choices("Discussion|Discussion|Related Work|Limitations"),
    choices("Conclusion|Conclusions|Concluding remarks|Summary and Outlook"),
]
PAPER_TOPICS = choices(
    """Statistical analysis|Study design|Participants|Data collection|Data analysis|Materials|Study area|Cell culture|
    Animals|Sample preparation|Measurements|Outcomes|Procedure|Limitations|Ethics statement|Characterization|Subjects|
    Study population|Implementation|Chemicals and reagents|Datasets|Simulation setup|Strengths and limitations"""
)
DECLARATIONS = choices(
    """Acknowledgements|Acknowledgments|Funding|Author contributions|Competing interests|Conflict of Interest|
    Data availability|Supplementary Material|Ethics approval|Abbreviations|Publisher’s note|Additional information"""
)
ABSTRACT_PARTS = choices("Background|Objective|Methods|Results|Conclusions")
OPENING_SECTIONS = choices(
    "Preface|Foreword|Executive Summary|Acknowledgements|Revision History|Abbreviations|Overview"
)
CLOSING_SECTIONS = choices("Conclusion|Glossary|Index|Further Reading|Resources|Contact|About the Authors|Notes")
PAPER_KINDS = choices(
    "Research Article|Original Article|Review|Case Report|Open Access|Article|Original Research|Letter"
)
PAPER_FACTS = choices(
    """Received|Accepted|Published|Citation|Editor|Correspondence|Copyright|Funding|Reviewed by|Edited by|DOI|E-mail|
    Article history|Keywords"""
)
REMARKS = choices("Note|Example|Warning|Tip|Remark|Theorem 2.|Proof|Definition|Lemma 3.1|Step 1|Important|Answer")


@cache
def shared_faker() -> Faker:
    return Faker("en_US", use_weighting=False)


class Prose:
    def __init__(self, dice: Dice, library: Library) -> None:
        self.dice = dice
        locale = dice.weighted(LANGUAGES)
        self.language = locale[:2]
        self.english = self.language == "en"
        self.shelf, self.listings = library.shelves[locale], library.listings
        self.space = "" if self.language in ("ja", "zh") else " "
        self.fake = shared_faker()
        self.fake.seed_instance(dice.random())
        self.terms = dict(zip(TERM_NAMES, choices(TERMS.get(self.language, TERMS["en"])), strict=True))
        if self.english:
            self.terms |= {name: dice.choice(words) for name, words in SYNONYMS.items()}
        self.title_case = self.english and dice.chance(0.45)

    def sentence(self) -> str:
        return self.dice.choice(self.shelf.sentences)

    def sentences(self, least: int, most: int) -> str:
        return self.space.join(self.sentence() for _ in self.dice.times(least, most))

    def words(self, least: int, most: int) -> str:
        """A few words from the middle of a sentence, beginning and ending on long ones."""
        count = self.dice.randint(least, most)
        if not self.space:
            return self.sentences(2, 2).replace("。", "")[: 2 * count + 1]
        words = [word for word in self.sentences(3, 3).replace(".", "").replace(",", "").split() if word.isalpha()]
        starts = [at for at in range(len(words) - count + 1) if min(len(words[at]), len(words[at + count - 1])) > 3]
        start = self.dice.choice(starts or [0])
        return " ".join(words[start : start + count]) or self.fake.word()

    def phrase(self, least: int = 1, most: int = 5) -> str:
        text = self.words(least, most)
        if self.title_case:
            text = " ".join(word[0].upper() + word[1:] if len(word) > 3 else word for word in text.split())
        return text[0].upper() + text[1:]

    def heading(self, long_share: float = 0.12) -> str:
        if self.dice.chance(long_share):
            joint = self.dice.pick(": ", " ", " ", " – ", ", ")
            return self.phrase(2, 7) + joint + self.phrase(3, 9) + "?" * self.dice.chance(0.12)
        return self.dice.choice(self.shelf.phrases) if self.dice.chance(0.4) else self.phrase()

    def name(self) -> str:
        return f"{self.fake.first_name()} {self.fake.last_name()}"

    def date(self) -> str:
        month, day, year = self.fake.month_name(), self.dice.randint(1, 28), self.year()
        return self.dice.pick(
            f"{day} {month} {year}", f"{month} {day}, {year}", f"{month} {year}", f"{year}-03-{day:02}"
        )

    def year(self) -> int:
        return self.dice.randint(1975, 2026)

    def affiliation(self) -> str:
        unit = self.dice.pick("Department of", "Institute of", "School of", "Center for", "Faculty of", "Office of")
        return f"{unit} {self.phrase(1, 3)}, University of {self.fake.city()}, {self.fake.country()}"

    def address(self) -> str:
        number = self.dice.randint(1000, 99999)
        return self.dice.pick(
            f"https://doi.org/10.{number}/{self.fake.word()}.{number}", self.fake.url(), self.fake.email()
        )

    def citation(self) -> str:
        dice, fake = self.dice, self.fake
        form = dice.pick("{} {}", "{}, {}.", "{1}. {0}")
        authors = ", ".join(form.format(fake.last_name(), fake.random_uppercase_letter()) for _ in dice.times(1, 5))
        pages = f"{dice.randint(1, 90)}({dice.randint(1, 9)}): {dice.randint(1, 400)}–{dice.randint(401, 900)}"
        link = f" {self.address()}" * dice.chance(0.25)
        return f"{authors} ({self.year()}). {self.phrase(4, 12)}. {self.phrase(1, 4)}, {pages}.{link}"

    def figure(self, form: int) -> str:
        """A number as tables and charts print them, in one of several forms."""
        value = self.dice.lognormvariate(2.5, 1.5)
        forms = (
            "{0:.0f}|{0:.1f}|{0:.2f}|{0:.1f}%|{1:,.0f}|{0:.1f} ± {2:.1f}|{0:.0f} ({2:.1f})|{2:.3f}|${1:,.0f}|−{2:.2f}"
        )
        return choices(forms)[form % 10].format(value, value * 173, self.dice.random())
