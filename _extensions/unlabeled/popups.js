// Quarto's pop-ups for citations cover the text, so Escape must close them (WCAG 1.4.13).
addEventListener("keydown", ({ key }) => key === "Escape" && window.tippy?.hideAll());
