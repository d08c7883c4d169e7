urchin_pytest(layout)
