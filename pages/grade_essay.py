from aes.ui import page

page.start("Grade an essay")
