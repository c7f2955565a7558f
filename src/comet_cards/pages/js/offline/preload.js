// At a table's address, fetches all of its modules at once. The browser alone would find them one level at a time.
// The site's build lists them on this script's element.

if (location.hash.startsWith("#/t/"))
  for (const href of document.currentScript?.dataset.modules?.split(" ") ?? [])
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
