"""Files as people save them: tables, folders of images, views and word vectors."""
