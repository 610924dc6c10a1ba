"""`webkit.py URL DIRECTORY QUOTA` shows a page in WebKitGTK, which may store QUOTA bytes."""

import shutil
import sys

import gi  # type: ignore[import-not-found]

gi.require_version("WebKit2", "4.1")
from gi.repository import Gtk, WebKit2  # type: ignore[import-not-found]


def main(url: str, directory: str, quota: str) -> None:
    storage = WebKit2.WebsiteDataManager(
        base_data_directory=directory,
        base_cache_directory=directory,
        origin_storage_ratio=int(quota) / shutil.disk_usage(directory).total,
    )
    view = WebKit2.WebView(web_context=WebKit2.WebContext(website_data_manager=storage))
    view.load_uri(url)
    Gtk.Window(child=view).show_all()
    Gtk.main()


main(*sys.argv[1:])
