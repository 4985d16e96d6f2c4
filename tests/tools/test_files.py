from fixtures.mail import zipped


def test_files_that_cannot_be_read_are_listed_as_such(root, reader):
    for name, content in {"a.csv": "A\n1\n", "empty.csv": "", "plan.dwg": "AC1027"}.items():
        (root / name).write_text(content)
    reply = reader.list_files()
    assert reply.text.startswith("3 files, of which 2 cannot be read\n")
    assert ["cannot be read" in line for line in reply.text.splitlines()[1:]] == [False, True, True]
    assert [file.get("readable") for file in reply.data["files"]] == [None, False, False]


def test_an_archive_that_a_glob_cannot_unpack_is_named_in_full(root, reader):
    (root / "good.zip").write_bytes(zipped({"a.csv": b"A,B\n1,2\n"}))
    (root / "Dr. Meier.zip").write_text("torn")
    reply = reader.filter_rows("*.zip#attachment=*.csv")
    assert reply.doubtful and "left out: Dr. Meier.zip is not a zip archive" in reply.text


def test_only_a_list_that_is_cut_opens_with_a_count_by_folder_and_kind(root, reader):
    names = [f"client/2026/q{n % 2}/{n}.csv" for n in range(60)]
    names += ["client/mail/a.eml", "client/mail/b.dwg", "client/c.md"]
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("A\n1\n")
    assert "By folder" not in reader.list_files().text
    reply = reader.list_files(max_tokens=500)
    assert reply.text.splitlines()[1] == (
        "[By folder: client/2026/ (60 tables), client/mail/ (1 document, 1 other), "
        "client/ (1 document).]"
    )
    listed = reply.data["files"]
    while reply.next_cursor:
        reply = reader.read_more(reply.next_cursor)
        listed += reply.data["files"]
    assert [file["path"] for file in listed] == sorted(names)
