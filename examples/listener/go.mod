module example.com/listener

go 1.26.0
