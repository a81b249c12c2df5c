"""These helpers act and read as a visitor does, for the tests that take `app_visit`."""


def click(app, label):
    next(button for button in app.button if button.label == label).click()
    assert not app.run().exception


def choose(app, label, option):
    """Choose an option by the words on screen, or else by its place in the list."""
    box = next(box for box in app.selectbox if box.label == label)
    box.select_index(option if isinstance(option, int) else box.options.index(option))
    assert not app.run().exception


def hand_over(app, name, content):
    assert not app.file_uploader[0].upload(name, content).run().exception


def told(app):
    texts = (*app.markdown, *app.caption, *app.info, *app.success, *app.warning, *app.error)
    return " ".join(text.value for text in texts).replace("\\", "")
