from whosup.cli import main

main()
