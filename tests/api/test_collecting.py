from handshift.api.check import Named
from handshift.api.collecting import add_to_collection
from handshift.api.index import list_index
from handshift.parallel.executor import open_executor
from handshift.progress import untracked


def test_each_document_keeps_one_name_of_its_own(tmp_path):
    index = tmp_path / "library.idx"
    uploads = [
        ("a", "notes.txt", "The first text."),
        ("b", "notes.txt", "Another text under the same name."),
        ("c", "copy.txt", "The first text."),
        ("a", "renamed.txt", "The first text."),
    ]
    with open_executor(1) as executor:
        for stored, name, text in uploads:
            (tmp_path / stored).write_text(text)
            files = [Named(tmp_path / stored, name)]
            add_to_collection(
                files, index, executor, untracked, label="Set", is_students_work=False
            )
    assert {each.name: each.words for each in list_index(index)} == {
        "Set/notes.txt": 3,
        "Set/notes (2).txt": 6,
    }
