"""Using the app through its pages and routes alone.

A request that fails raises no AssertionError, so it cannot pass for an expected failure.
"""

import json

from selectolax.lexbor import LexborHTMLParser


def fetch(app, url):
    return app.client.get(url).raise_for_status()


def page(app, url):
    return LexborHTMLParser(fetch(app, url).text)


def texts(page, selector):
    return [" ".join(each.text().split()) for each in page.css(selector)]


def essays(app, check):
    """The address of each essay, by its student, and by its file if the student has several."""
    links = page(app, check).css("a[data-essay]")
    return {each.text(strip=True): each.attributes["href"] for each in links}


def controls(page, label):
    """What each button or form with this label would send."""
    return [
        json.loads(each.attributes["data-decide"])
        for each in page.css("[data-decide]")
        if label in texts(each, "button") or each.css(f'[aria-label="{label}"]')
    ]


def upload(app, url, name, content, role="essays"):
    return app.upload(url, name, content, role).raise_for_status().json()["number"]


def act(app, url, action, **body):
    """Also waits for any run that it starts."""
    app.post(f"{url}/{action}", **body).raise_for_status()
    finish(app, url)


def finish(app, url):
    if (state := app.wait(url)["state"]) != "done":
        raise RuntimeError(f"{url}: {state}")
