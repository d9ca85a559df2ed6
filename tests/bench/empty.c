/* Linked to hexpost's libraries, this costs what starting any such program costs. */
int main(void)
{
    return 0;
}
