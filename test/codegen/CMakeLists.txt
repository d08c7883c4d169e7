urchin_pytest(mistakes changes coverage)
