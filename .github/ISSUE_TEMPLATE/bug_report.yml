name: Bug report
description: A device is missing, a call fails, a result is wrong, or a program hangs or crashes.
labels: [bug]
body:
  - type: textarea
    id: problem
    attributes:
      label: What happened
      description: >-
        Give the command that you ran, what you expected, and what you got. A small program that
        shows the problem helps most.
    validations:
      required: true
  - type: textarea
    id: doctor
    attributes:
      label: The output of `urchin doctor`
      description: >-
        Run `urchin doctor -- ./your-program` in the same environment as the program, and paste all
        of the output. It examines the program's libraries and kernels without running it. For
        Python, use `urchin doctor -- python`, and with no program just `urchin doctor`. The report
        shows paths and settings, so remove any that are private.
      render: text
    validations:
      required: true
  - type: textarea
    id: log
    attributes:
      label: Urchin's log
      description: >-
        If the program starts, paste the end of what `urchin run --log debug -- ./your-program`
        prints.
      render: text
  - type: dropdown
    id: without-urchin
    attributes:
      label: Does the program work without Urchin, on Intel's runtime?
      options:
        - I have not tried, or cannot
        - It works there
        - It fails there too
  - type: input
    id: versions
    attributes:
      label: Versions
      description: The output of `urchin --version` or Urchin's commit, and your Linux distribution.
    validations:
      required: true
