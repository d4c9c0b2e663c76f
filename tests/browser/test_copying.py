"""Links that are shown once can all be had, whether or not the browser will copy."""

from playwright.sync_api import expect

from tests.support.console import Console

# As on plain HTTP in Safari, which copies only what is selected; and then not at all.
STRICT = """
  delete Navigator.prototype.clipboard;
  const copy = document.execCommand.bind(document);
  document.execCommand = (name) => {
    const { value, selectionStart, selectionEnd } = document.activeElement;
    window.selected = value?.slice(selectionStart, selectionEnd);
    return Boolean(window.selected) && !window.refusing && copy(name);
  };"""


def test_links_past_those_listed_are_copied_or_else_shown(site, meeting, new_page):
    meeting.call("POST", "/seats", {"people": [{"name": f"Crew {n}"} for n in range(60)]})
    page = new_page()
    page.add_init_script(STRICT)
    console = Console(page).visit(site, meeting.id).go("People")
    console.press("New links for those who have not come").press("Make new links")
    button = console.dialog.get_by_role("button", name="Copy all, with names")
    button.click()
    expect(console.dialog).to_contain_text("Copied.")
    expect(button).to_be_focused()
    copied = page.evaluate("selected")
    assert copied.count("/enter#") == 60

    page.evaluate("refusing = true")
    button.click()
    by_hand = page.get_by_role("dialog", name="This browser would not copy it")
    expect(by_hand.get_by_role("textbox")).to_have_value(copied)
    console.accessible()
    by_hand.get_by_role("button", name="Close").click()
    expect(button).to_be_focused()
