# Copy into .gitlab-ci.yml. Set the variable TRIPODCHECK to what pip should install: a wheel, or git+URL@TAG.
release-gate:
  image: python:3.12
  script:
    - pip install "$TRIPODCHECK"
    - tripodcheck run protocol.yaml --out report --format html,junit,markdown
  artifacts:
    when: always
    paths: [report/]
    reports:
      junit: report/junit.xml
