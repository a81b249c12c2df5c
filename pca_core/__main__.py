from pca_core.command import main

if __name__ == "__main__":
    main()
