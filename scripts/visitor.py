"""Simulate a visitor, who speaks Streamlit's protocol and fetches what a browser would."""

import http.client
import io
import json
import random
import time
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import astuple
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlsplit

from PIL import Image
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect
from websockets.typing import Origin

from pages.browser.encoding import text_of
from pca_core.arrays import Pixels
from pca_core.collection.class_set import FRAME
from pca_core.faces.finder import find_faces
from pca_core.images.tone import cut

PATIENCE_SECONDS = 120


class Visitor:
    def __init__(self, url: str, link: str) -> None:
        self.host = urlsplit(url).netloc
        self.link = urlsplit(link)
        self._open = ExitStack()
        connection = connect(
            f"ws://{self.host}/_stcore/stream",
            origin=Origin(f"http://{self.host}"),
            proxy=None,
            compression=None,
            max_size=None,
            ping_interval=None,
            close_timeout=0.2,  # unread messages would keep it waiting
            open_timeout=PATIENCE_SECONDS,
        )
        self.socket = self._open.enter_context(connection)
        self.session = self.page = ""
        self.errors: list[str] = []
        self.elements: list[tuple[str, Any]] = []  # of the last run, with their kinds
        self.states: dict[str, WidgetState] = {}

    def rerun(self) -> float:
        """Run the page again, and return the seconds from the request to its end."""
        request = BackMsg()
        state = request.rerun_script
        state.query_string = self.link.query
        state.page_name = self.link.path.strip("/")
        state.page_script_hash = self.page
        state.widget_states.widgets.extend(self.states.values())
        start = time.perf_counter()
        self.socket.send(request.SerializeToString())
        while not self._take(self._receive()):
            pass
        return time.perf_counter() - start

    def go_to(self, link: str) -> float:
        """Open another page in the same visit."""
        self.link = urlsplit(link)
        self.page = ""
        self.states = {}
        return self.rerun()

    def controls(self) -> list[tuple[str, Any]]:
        """Return the tabs, sliders, switches and lists, but not the set picker or the camera."""
        kinds = ("selectbox", "slider", "checkbox", "tab_container")
        found = ((kind, element) for kind, element in self.elements if kind in kinds)
        return [(k, e) for k, e in found if "set-picker" not in e.id and "_mirror" not in e.id]

    def change_something(self, rng: random.Random) -> None:
        controls = self.controls()
        if not controls:
            return
        kind, control = rng.choice(controls)
        state = self.states[control.id] = WidgetState(id=control.id)
        if kind == "tab_container":
            state.string_value = rng.choice([tab.label for tab in self.all("tab")])
        elif kind == "checkbox":
            state.bool_value = rng.random() < 0.5
        elif kind == "selectbox":
            state.string_value = rng.choice(control.options)
        elif control.options:
            state.string_array_value.data.append(rng.choice(control.options))
        else:
            state.double_array_value.data.append(rng.randint(int(control.min), int(control.max)))

    def press(self, label: str) -> float:
        button = next(button.id for button in self.all("button") if button.label == label)
        self.states = {button: WidgetState(id=button, trigger_value=True)}
        seconds = self.rerun()
        self.states = {}
        return seconds

    def send(self, key: str, name: str, value: object) -> float:
        """Send a value as `sendOnce` does in the parts with this key."""
        parts = next(it.id for it in self.all("bidi_component") if it.id.endswith(f"-{key}"))
        trigger = f"$$STREAMLIT_INTERNAL_KEY_{parts}__events"
        message = json.dumps([{"event": name, "value": value}])
        self.states[trigger] = WidgetState(id=trigger, json_trigger_value=message)
        seconds = self.rerun()
        del self.states[trigger]
        return seconds

    def give_face(self, photo: Pixels, nickname: str = "") -> float:
        """Give a face to the class, cut out as a browser would cut it."""
        crop = cut(photo, find_faces(photo, most=1)[0], FRAME).shown
        png = io.BytesIO()
        Image.fromarray(crop).save(png, "PNG")
        gift = {"picture": text_of(png.getvalue()), "placement": astuple(FRAME.face)}
        return self.send("offer", "gift", gift | {"token": "photo", "nickname": nickname})

    def all(self, kind: str) -> list[Any]:
        return [element for other, element in self.elements if other == kind]

    def fetch(self, paths: Iterable[str]) -> None:
        with closing(self._connection()) as connection:
            for path in paths:
                connection.request("GET", path, headers={"Accept-Encoding": "gzip"})
                self._read(connection, path)

    def upload(self, name: str, content: bytes) -> None:
        """Upload a file to the page's first upload control. It takes effect with the next rerun."""
        request = BackMsg()
        request.file_urls_request.session_id = self.session
        request.file_urls_request.file_names.append(name)
        self.socket.send(request.SerializeToString())
        while not (answer := self._receive()).HasField("file_urls_response"):
            pass
        urls = answer.file_urls_response.file_urls[0]
        head = f'--part\r\nContent-Disposition: form-data; name="f"; filename="{name}"\r\n\r\n'
        with closing(self._connection()) as connection:
            connection.request("GET", "/_stcore/health")
            cookies = SimpleCookie(self._read(connection, "health").getheader("Set-Cookie", ""))
            token = cookies["_streamlit_xsrf"].value
            headers = {
                "Content-Type": "multipart/form-data; boundary=part",
                "Cookie": f"_streamlit_xsrf={token}",
                "X-Xsrftoken": token,
                "Origin": f"http://{self.host}",
            }
            body = head.encode() + content + b"\r\n--part--\r\n"
            connection.request("PUT", urls.upload_url, body, headers)
            self._read(connection, name)
        control = self.all("file_uploader")[0].id
        state = self.states[control] = WidgetState(id=control)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )

    def close(self) -> None:
        self._open.close()

    def _receive(self) -> ForwardMsg:
        message = self.socket.recv(PATIENCE_SECONDS)
        assert isinstance(message, bytes)
        return ForwardMsg.FromString(message)

    def _take(self, message: ForwardMsg) -> bool:
        """Handle one message, and tell whether the run has ended."""
        if message.HasField("new_session"):
            self.session = message.new_session.initialize.session_id
            self.elements = []
        elif message.HasField("navigation"):
            self.page = message.navigation.page_script_hash
        elif message.HasField("delta"):
            delta = message.delta
            holder = delta.add_block if delta.HasField("add_block") else delta.new_element
            if kind := holder.WhichOneof("type"):
                element = getattr(holder, kind)
                self.elements.append((kind, element))
                if kind == "exception" or (kind == "alert" and element.format == Alert.ERROR):
                    self.errors.append(f"{self.link.geturl()}: {element}")
        finished = message.WhichOneof("type") == "script_finished"
        return finished and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN

    def _connection(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(self.host, timeout=PATIENCE_SECONDS)

    def _read(self, connection: http.client.HTTPConnection, what: str) -> http.client.HTTPResponse:
        response = connection.getresponse()
        response.read()
        if response.status >= 400:
            self.errors.append(f"{what}: {response.status}")
        return response
