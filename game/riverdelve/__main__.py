from riverdelve.cli import main

main()
