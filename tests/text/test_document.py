from handshift.text.document import Document, Section


def test_chapters_are_the_innermost_titled_sections():
    sections = (
        Section("Preface", 1, 0, 10),
        Section("Book I", 1, 12, 60, "part"),
        Section("I", 2, 20, 40, "chapter"),
        Section("", 3, 20, 28, "passage"),
        Section("", 3, 30, 40, "passage"),
        Section("II", 2, 42, 60, "chapter"),
    )
    chapters = Document("", (), sections=sections).chapters
    assert [each.title for each in chapters] == ["Preface", "I", "II"]
