// Uses the page as a reader would, and replaces it by what was seen, as JSON.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const names = () => all("#summary tbody button").map((it) => it.textContent).join(" ");
  const press = (text) => all("#summary button").find((it) => it.textContent === text).click();
  const filtered = (id, value) => {
    const enter = (text) => {
      document.getElementById(id).value = text;
      document.getElementById(id).dispatchEvent(new Event("input", { bubbles: true }));
      return names();
    };
    return [enter(value), enter("")][0];
  };

  const seen = { opening: names(), opened: all("#detail h2")[0].textContent };
  press("function");
  seen.byName = names();
  press("function");
  seen.reversed = names();
  seen.searched = filtered("search", "EXP-log");
  seen.ofKind = filtered("kind", "saturation");
  seen.inState = filtered("state", "identical");
  press("expf");
  const isDrawn = (bar) => bar.getBoundingClientRect().height > 10;
  const hasBars = (plot) => [...plot.querySelectorAll(".errors")].filter(isDrawn).length > 20;
  seen.plots = all("#detail svg").map(hasBars);
  seen.command = all(".command")[0].textContent;
  press("vadd2");
  seen.hostileTexts = document.body.innerText.split("</" + "script><img src=x").length - 1;
  seen.foreignElements = all("img, b, [src], [href]").length;
  seen.requests = performance.getEntriesByType("resource").length;
  addEventListener("load", () => document.body.replaceChildren(JSON.stringify(seen)));
}
