urchin_pytest(mistakes changes)
