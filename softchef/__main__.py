from softchef.cli import main

main()
