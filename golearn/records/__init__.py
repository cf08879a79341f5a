"""Game records.

Read `record` for what a game is, `sgf` and `facts` for how one is made from SGF, and
`files` for folders and archives. `grammar`, `repair` and `charsets` cope with what real
programs write. `notes` are comments, marks and variations, and `writing` makes SGF.
"""

from golearn.records.errors import RecordError, RecordWarning
from golearn.records.files import read_games
from golearn.records.notes import Note, Variation
from golearn.records.record import Play, Record
from golearn.records.writing import to_sgf

__all__ = [
    "Note",
    "Play",
    "Record",
    "RecordError",
    "RecordWarning",
    "Variation",
    "read_games",
    "to_sgf",
]
