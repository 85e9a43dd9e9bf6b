"""What a teacher does in a tab, for the journeys to share."""

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="playwright is not installed").expect

MARKUP = "<img src=x onerror=alert(1)><style>p{}</style>"


def press(within, name):
    button = within.get_by_role("button", name=name, exact=True).first
    button.wait_for()
    button.page.wait_for_load_state()  # A button does nothing until the script has loaded.
    button.click()


def follow(tab, name):
    tab.get_by_role("link", name=name, exact=True).first.click()
    tab.wait_for_load_state()


def choose(tab, role, *paths):
    inputs = tab.locator(f"[data-files={role}] input")
    (inputs.last if paths[0].is_dir() else inputs.first).set_input_files(paths)


def decide(tab, within, name, said):
    press(within, name)
    expect(tab.locator("#toast")).to_contain_text(said)


def students(tab):
    return tab.locator(".roll tbody tr:visible th a")


def download(tab, link):
    with tab.expect_download() as saving:
        tab.get_by_role("link", name=link).click()
    return saving.value.path().read_bytes()


def finish(tab):
    expect(tab.locator(".working")).to_be_visible()
    expect(tab.locator(".working")).to_have_count(0)


def offer(tab, role, files):
    """Choose files that are given as their contents, by name."""
    payloads = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    tab.locator(f"[data-files={role}] input").first.set_input_files(payloads)


def remove(tab, name):
    press(tab, f"Remove {name}")
    press(tab.get_by_role("dialog"), "Remove")
    expect(tab.get_by_role("button", name=f"Remove {name}", exact=True)).to_have_count(0)


def move(tab, name, box):
    press(tab, f"Move {name}")
    tab.get_by_role("dialog").get_by_role("radio", name=box).check()
    press(tab.get_by_role("dialog"), "Move")


def rename(tab, title):
    press(tab, "Rename")
    tab.get_by_label("Name", exact=True).fill(title)
    press(tab.get_by_role("dialog"), "Rename")
    expect(tab.locator("h1")).to_have_text(title)
