import speech

while True:
    speech.say("Hello, I am a micro bit")
    print("done")
