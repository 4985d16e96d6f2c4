from fixtures.mutation import attempts


def test_mutated_input_gives_answers_or_clean_errors(client, root):
    tried = list(attempts(client, root, seed=7, count=320))
    assert [(attempt.call, attempt.answer.text) for attempt in tried if not attempt.clean] == []
    assert {attempt.answer.is_error for attempt in tried} == {True, False}
    assert client.call("filter_rows", file="t.csv").meta["total"] == 90
